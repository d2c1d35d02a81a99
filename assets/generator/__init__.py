"""Makes the drawn face, its tracks, the sample packs and the pictures of the manual."""
