from typing import Annotated

from pydantic import Field, PositiveInt

from core.settings.section import Section

Share = Annotated[float, Field(gt=0, lt=1)]


class LadderSettings(Section):
    shadow_drafts: PositiveInt = 100
    shadow_ratings: PositiveInt = 10
    shadow_max_bad: Share = 0.2

    suggest_drafts: PositiveInt = 50
    suggest_days: float = Field(default=7, ge=0)
    max_median_distance: Share = 0.15
    max_bad_share: Share = 0.10
    confidence: Share = 0.95
    auto_promote: bool = False

    rewritten_at: Share = 0.5
    ignored_after_working_days: PositiveInt = 5
    overtaken_within_working_days: PositiveInt = 1
    discarded_after_minutes: float = Field(default=10, gt=0)

    hold_back_one_in: int = Field(default=10, ge=2)
    spot_checks: PositiveInt = 10
    spot_checks_bad: PositiveInt = 2
