"""Where each act's parallax pictures go, from back to front."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Layer:
    name: str
    parallax: tuple[float, float]  # How fast it scrolls across and up.
    at: tuple[int, int] = (0, 0)  # From the top-left corner of the act's lowest view.
    drift: tuple[float, float] = (0, 0)  # Pixels a second, right and up.


BACKDROPS = {
    "meadow": (Layer("sky", (0, 0)), Layer("sun", (0, 0.03), (226, 58)), Layer("clouds", (0.04, 0.04), drift=(-2, 0)),
               Layer("mountains", (0.07, 0.07)), Layer("hills", (0.16, 0.14)), Layer("far_forest", (0.32, 0.26)),
               Layer("near_forest", (0.55, 0.45))),
    "cave": (Layer("gloom", (0, 0)), Layer("far_cavern", (0.15, 0.1)), Layer("cavern", (0.32, 0.2)),
             Layer("near_cavern", (0.55, 0.32))),
    "peak": (Layer("night", (0, 0)), Layer("aurora", (0.02, 0.02), drift=(3, 0)), Layer("moon", (0, 0.02), (314, 16)),
             Layer("summits", (0.06, 0.05)), Layer("far_clouds", (0.12, 0.06), drift=(-2, 0)),
             Layer("near_clouds", (0.24, 0.08), drift=(-5, 0)), Layer("pines", (0.5, 0.3)),
             Layer("flakes", (0.8, 0.8), drift=(-12, -22))),
}
FOREGROUND = (Layer("reeds", (1.45, 1.3)),)  # Of the first act.
