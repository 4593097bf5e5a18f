"""The scoring workbook. Its formulas use only functions that Excel 2007 and LibreOffice both have.

No formula holds any of the user's text: names and levels are reached by reference.
"""
