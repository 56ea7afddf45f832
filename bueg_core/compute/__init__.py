"""What fast code is built from: lanes, special functions, random numbers, the thread pool and progress."""
