"""Running a campaign: orders, steps, results, seats and rulings."""
