"""The Related work page: the neighbours, and the forms that change them."""
