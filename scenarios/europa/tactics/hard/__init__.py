"""The hard level's tactics. They weigh every choice in victory points, and serve a plan."""
