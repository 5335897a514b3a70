"""Joins the paths of several legs into paths through given stops."""

from collections.abc import Sequence

from kgarev.claims import Path


def joined(legs: Sequence[Sequence[Path]], limit: int) -> list[Path]:
    """Those that pass no node twice come first, then those whose weakest leg is the most specific."""
    tours = list(legs[0])
    for leg in legs[1:]:
        longer = (
            Path(
                (*tour.nodes, *path.nodes[1:]),
                (*tour.edges, *path.edges),
                min(tour.specificity or 0, path.specificity or 0),
            )
            for tour in tours
            for path in leg
        )
        tours = sorted(longer, key=_rank)[: 4 * limit]
    return tours[:limit]


def _rank(path: Path) -> tuple[int, float, int]:
    return (
        len(path.nodes) - len({node.identity for node in path.nodes}),
        -(path.specificity or 0),
        len(path.nodes),
    )
