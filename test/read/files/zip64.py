"""Writes zip64.zip, a small archive with the records of one past 4 GB."""
import zipfile

zipfile.ZIP64_LIMIT = 0
with zipfile.ZipFile("zip64.zip", "w", zipfile.ZIP_DEFLATED) as archive:
    for name, text in [("README", "Trees"), ("trees.csv", "name,n\noak,1\nélm,2\n")]:
        archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
