"""What a method is, which ones exist, and how users spell them."""
