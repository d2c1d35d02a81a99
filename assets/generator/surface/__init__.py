"""Derives the library's tables of the face surface from MediaPipe's canonical face model."""
