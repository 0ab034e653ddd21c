"""Pages: text and tables flowed into shapes, and shapes painted into a PDF.

Text is only ever drawn, never read as markup, so nothing that a person types needs escaping.
"""
