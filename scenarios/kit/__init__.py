"""What a battle's kit says (K13.11): the content of `battle.json`."""
