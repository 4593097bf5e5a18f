"""Tables in; parameters and predictions in and out."""
