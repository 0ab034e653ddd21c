"""What happens with nobody asking: deadlines, reminders, going on, and sending notices."""
