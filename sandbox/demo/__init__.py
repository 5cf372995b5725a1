"""An invented webshop, and a page on which a visitor plays its team and its customers."""

from sandbox.demo.page import DemoPage
from sandbox.demo.shop import Customer, Kind, Letter, Shop

__all__ = ["Customer", "DemoPage", "Kind", "Letter", "Shop"]
