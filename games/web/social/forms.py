from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import MAX_COMMENT_LENGTH, Report


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        label=_("What is wrong?"), choices=Report.Reason.choices, widget=forms.RadioSelect
    )
    comment = forms.CharField(
        label=_("Anything to add? (optional)"),
        required=False,
        max_length=MAX_COMMENT_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: Any, blockable: User | None) -> None:
        super().__init__(data, label_suffix="")
        if blockable:
            label = _("Block %(name)s, too") % {"name": blockable}
            self.fields["block"] = forms.BooleanField(label=label, required=False)
