"""Pictures as plain shapes, laid out once and painted as SVG or into a PDF."""
