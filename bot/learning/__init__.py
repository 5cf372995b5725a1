"""What the team keeps doing by hand, found in its replies. Pure: values in, values out."""

from bot.learning.edits import Edit, StyleHabit, style_habits
from bot.learning.gaps import AnswerHabit, answer_habits
from bot.learning.habits import Marks, Reply

__all__ = ["AnswerHabit", "Edit", "Marks", "Reply", "StyleHabit", "answer_habits", "style_habits"]
