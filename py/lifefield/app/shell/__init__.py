"""What any feature may use: jobs, notices, panels, settings and storage."""
