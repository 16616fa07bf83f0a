"""One match from seating to result, and its entries as bytes. Time and seeds come in as data."""
