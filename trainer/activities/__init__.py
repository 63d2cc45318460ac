"""All that is not a drill: free play, lessons, the daily plan, the exam, the progress pages."""
