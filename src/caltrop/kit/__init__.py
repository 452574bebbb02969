"""What every game is built from: options, a ledger of rules and rulings, situations, and a library of creatures."""
