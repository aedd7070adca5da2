"""Users' marks on paths: kept in the store, counted for review, and learned by training."""

from attnio.feedback.marking import Feedback, FeedbackPage, FeedbackQuery, Marked, NewMark
from attnio.feedback.replies import told_paths
from attnio.feedback.standing import Marks, fact_marks
from attnio.feedback.stored import Mark

__all__ = [
    "Feedback",
    "FeedbackPage",
    "FeedbackQuery",
    "Mark",
    "Marked",
    "Marks",
    "NewMark",
    "fact_marks",
    "told_paths",
]
