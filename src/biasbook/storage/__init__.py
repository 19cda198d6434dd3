"""Users' files, public downloads, records and packaged resources."""
