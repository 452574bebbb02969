def test_the_block_page_prints_any_number(client):
    assert "75 Bite/1p (+95)" in client.get("/games/harn/block?count=20").text
    refused = client.get("/games/harn/block?swarm=rets")
    assert (refused.status_code, "Did you mean rats?" in refused.text) == (400, True)


def test_a_bad_comparison_points_at_its_field(client):
    assert client.get("/games/harn/shortcut/comparison?count=101").json()["option"] == "count"
