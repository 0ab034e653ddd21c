"""Programs that developers run. They are not installed with Konrad."""
