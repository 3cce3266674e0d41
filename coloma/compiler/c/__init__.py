"""Print the lowered form as C, for the run time in `coloma/native`.

The source holds only numbers and names that are made here: no text of the rules reaches it.
"""
