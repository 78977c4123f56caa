"""The pattern library: model-written blocks and whole screens, as outlines that stacks lay out at any width."""

from .library import Pattern, all_patterns, build_pattern, find_pattern, search_patterns

__all__ = ["Pattern", "all_patterns", "build_pattern", "find_pattern", "search_patterns"]
