"""Prints what junitparser finds in a report, after checking the report's own counts."""

import json
import sys

from junitparser import JUnitXml

report = JUnitXml.fromfile(sys.argv[1])
stated = (report.tests, report.failures, report.errors, report.skipped)
report.update_statistics()
assert stated == (report.tests, report.failures, report.errors, report.skipped), stated
names = [case.name for suite in report for case in suite]
print(json.dumps({"failures": report.failures, "skipped": report.skipped, "names": names}))
