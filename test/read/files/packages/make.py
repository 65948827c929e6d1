"""Writes the SPSS and Stata files of this folder: python make.py

Needs pandas, pyreadstat (1.3.3 was used) and the pspp command (1.6.2).
"""
import datetime as dt
import subprocess

import pandas as pd
import pyreadstat

LONG = "Příliš žluťoučký kůň. " * 30 + "End"
TRUST = {1: "Not at all", 2: "A little", 3: "Mostly", 4: "Fully"}
QUESTIONS = {
    "age": "Age in years",
    "trust": "How much do you trust the <b>council</b> & its officers to spend the town's money well, taking the last twelve months as a whole?",
    "commute": "Time spent travelling to work",
}

survey = pd.DataFrame({
    "age": [34, 999, 51, 27, 45, 62],
    "trust": [4, 1, 3, 9, 1, 4],
    "mood": [1, 5, 10, 7, 1, None],
    "household_income": [1200.5, -1, -7, 0, 2500, None],
    "born": [dt.date(1990, 2, 28), dt.date(1899, 12, 31), None, dt.date(1997, 1, 1), dt.date(1979, 7, 4), dt.date(1962, 3, 9)],
    "asked": [dt.datetime(2024, 3, 1, 14, 30, 5)] * 5 + [None],
    "commute": [30600, 135000, 10.23, None, 1800, 2700],
    "region": ["n", "s", "n", "x", "", "s"],
    "remark": [LONG, "short", "", "NA", "ünï", "short"],
})
for name, packing in {"survey.sav": {"row_compress": True}, "plain.sav": {}, "survey.zsav": {"compress": True}}.items():
    pyreadstat.write_sav(
        survey, name, column_labels=QUESTIONS, variable_format={"commute": "TIME11.2"},
        variable_value_labels={
            "age": {999: "Refused"}, "trust": {**TRUST, 9: "No answer"}, "mood": {1: "Low", 10: "High"},
            "region": {"n": "Upland", "s": "Coast"},
        },
        missing_ranges={"age": [999], "trust": [9], "household_income": [{"lo": -9, "hi": -1}], "region": ["x"]},
        **packing,
    )

subprocess.run(["pspp", "-o", "/dev/null", "-O", "format=txt", "--syntax-encoding=windows-1250", "-"], check=True, input="""
SET LOCALE='windows-1250'.
DATA LIST LIST /w (F3.1) score (F4) town (A20) quarter (QYR8) stay (DTIME11) answer (F1).
BEGIN DATA
1.5 -50 "Pilsen" "2 Q 2020" "1 13:30:00" 1
0.5 12 "not known" "4 Q 1999" "0 00:00:30" 2
1 77 "Usti nad Labem" "1 Q 2001" "0 01:00:00" 3
2 5 "refused" "1 Q 2001" "0 01:00:00" 3
END DATA.
VARIABLE LABELS town 'Město'.
MISSING VALUES score (LO THRU 0, 77) town ('refused', 'none').
VALUE LABELS town 'Pilsen' 'Západ' 'Usti nad Labem' 'Sever' 'not known' 'Jinde' /answer 1 'Other' 2 'Yes' 3 'Other'.
DOCUMENT A remark on the file.
WEIGHT BY w.
SAVE OUTFILE='weighted.sav'.
""".encode("windows-1250"))

panel = pd.DataFrame({
    "tiny": pd.Series([-127, 100, 0], dtype="int8"),
    "small": pd.Series([-32767, 32740, 0], dtype="int16"),
    "large": pd.Series([-2147483647, 2147483620, 0], dtype="int32"),
    "single": pd.Series([0.1, None, 16777216], dtype="float32"),
    "exact": [0.1 + 0.2, -1e300, None],
    "trust": pd.Series([4, 1, 3], dtype="int8"),
    "town": ["Málaga", "", "Köln"],
    "remark": ["Déjà vu. " * 20 + "End", "", "Déjà vu. " * 20 + "End"],
    **{unit: pd.to_datetime(["2024-08-15 14:30:05.250", "1959-12-27 00:00:00.000", None]) for unit in ["tc", "td", "tw", "tm", "tq", "th"]},
})
for version in [114, 117, 118, 119]:
    for order in ["little", "big"]:
        panel.to_stata(
            f"panel-{version}-{order}.dta", version=version, byteorder=order, write_index=False,
            time_stamp=dt.datetime(2024, 1, 1), variable_labels={"town": "Où?"}, value_labels={"trust": TRUST},
            convert_dates={unit: unit for unit in ["tc", "td", "tw", "tm", "tq", "th"]},
            **({"convert_strl": ["remark"]} if version > 114 else {}),
        )

gaps = pd.DataFrame({
    "age": [34, "a", 51, "z"],
    "trust": [4, "b", 1, 1],
    "commute": [30600e3, 135000e3, 10230, None],
    "leap": [1798761625e3 + 86400e3, 1798761627e3 + 86400e3, 0, None],
})
for release, version in {113: 8, 115: 12, 118: 14}.items():
    pyreadstat.write_dta(
        gaps, f"gaps-{release}.dta", version=version, missing_user_values={"age": ["a", "z"], "trust": ["b"]},
        variable_value_labels={"age": {"a": "Refused"}, "trust": {**TRUST, "b": "No answer"}},
        variable_format={"commute": "%tcHH:MM:SS", "leap": "%tC"},
    )
