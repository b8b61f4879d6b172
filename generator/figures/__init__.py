"""Traces into SVG scenes, frames and worked solutions."""
