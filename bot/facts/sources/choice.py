from pathlib import Path
from typing import assert_never

from bot.facts.layouts import Layout
from bot.facts.sources.file import File
from bot.facts.sources.records import Source
from bot.facts.sources.secrets import SourceSecrets
from bot.facts.sources.sql import Sql
from core.settings.facts import (
    FileSource,
    OrderSource,
    SheetSource,
    ShopifySource,
    SqlSource,
    WooCommerceSource,
)


def open_source(
    settings: OrderSource, layout: Layout, folder: Path, secrets: SourceSecrets, timeout: float
) -> Source:
    """Imports an HTTP client only for a company that needs one."""
    match settings:
        case FileSource():
            return File(settings, layout, folder)
        case SqlSource():
            return Sql(settings, layout, secrets.sql_url, timeout)
        case SheetSource():
            from bot.facts.sources.sheet import Sheet

            return Sheet(settings, layout, secrets, timeout)
        case WooCommerceSource():
            from bot.facts.sources.woocommerce import WooCommerce

            return WooCommerce(settings, secrets, timeout)
        case ShopifySource():
            from bot.facts.sources.shopify import Shopify

            return Shopify(settings, secrets, timeout)
        case _:
            assert_never(settings)
