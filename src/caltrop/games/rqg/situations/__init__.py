"""What a GM can ask about, each as options, a rule made of the shared ones, and its wording."""
