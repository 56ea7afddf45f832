"""The files that `bueg fit` and `bueg compare` write."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from .options import UserPath, together

if TYPE_CHECKING:
    from bueg_core.toolkit.export import Subject

output_options = together(
    click.option("--out", type=UserPath(), help="Write the tables: CSV files in this folder, or one .xlsx workbook."),
    click.option("--report", type=UserPath(), help="Write the methods and results, as .docx or .html."),
    click.option("--figures", type=UserPath(), help="Write the report's figures into this folder."),
    click.option("--format", "form", default="pdf", show_default=True, help="Theirs: pdf, svg, png, tiff or eps."),
    click.option("--width", type=float, help="Theirs, in centimetres.  [default: a page's]"),
    click.option("--greyscale", is_flag=True, help="Figures for print."),
    click.option("--edge-labels", is_flag=True, help="Print each edge's weight on it."),
    click.option("--save", type=UserPath(), help="Save the result. Give that .bueg file as FILE to open it again."),
)


class Outputs(NamedTuple):
    inputs: list[Path]
    out: Path | None
    report: Path | None
    figures: Path | None
    form: str
    width: float | None
    save: Path | None

    @classmethod
    def taken_from(cls, typed: dict[str, Any], files: list[Path]) -> "Outputs":
        """They are checked before any work is done, and removed from `typed`."""
        inputs = [path for path in (*files, typed["codebook"]) if path]
        outputs = cls(inputs, *(typed.pop(name) for name in cls._fields[1:]))
        outputs._check()
        return outputs

    @property
    def _single(self) -> list[Path]:
        workbook = self.out if self.out and self.out.suffix.lower() == ".xlsx" else None
        return [path for path in (self.report, self.save, workbook) if path]

    def _check(self) -> None:
        from bueg_core.toolkit.export import check_apart, checked_format, checked_length, report_kind, writable

        folders = {path for path in (self.out, self.figures) if path and path not in self._single}
        filling = {self.out: ".csv", self.figures: f".{self.form}"}
        among_them = [path for path in self._single if filling.get(path.parent) == path.suffix.lower()]
        check_apart(self.inputs, [*self._single, *folders, *among_them])
        checked_format(self.form)
        if self.width is not None:
            checked_length(self.width)
        if self.report:
            report_kind(self.report)
        for path in self._single:
            if path.parent in folders:
                path.parent.mkdir(parents=True, exist_ok=True)
            writable(path)

    def write(self, subject: "Subject", progress: bool | None) -> None:
        """Nothing more is written if one file would take the place of an input, or of another."""
        from bueg_core.toolkit.export import (
            PAGE_WIDTH,
            check_apart,
            document_of,
            left_over,
            report_bytes,
            report_kind,
            table_files,
            write_atomically,
        )

        files = table_files(subject, self.out) if self.out else {}
        if self.out and (warning := left_over(self.out, [*files, *self.inputs])):
            click.echo(f"Warning: {warning}", err=True)
        document = document_of(subject, progress) if self.report or self.figures else None
        if document and self.figures:
            from bueg_core.toolkit.printing import as_plot, figure_bytes

            for figure in document.figures:
                name = f"{figure.label.lower().replace(' ', '_')}_{figure.key}.{self.form}"
                plot = as_plot(figure.charts, False, subject.greyscale)
                files[self.figures / name] = figure_bytes(plot, self.form, self.width or PAGE_WIDTH)
        check_apart(self.inputs, [*(path for path in files if path != self.out), *self._single])
        if document and self.report:
            files[self.report] = report_bytes(document, report_kind(self.report))
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content)
