"""Files to tables, and tables to the checked sample that the estimators see."""
