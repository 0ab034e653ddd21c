"""What the hex page shows of a full battle, which is played by battalions and under fog."""
