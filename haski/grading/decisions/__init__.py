"""What the teacher decides: adjustments, deductions for late work, and a scale."""
