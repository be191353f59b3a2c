"""The course around the library: the command, exercises, the lecture and export."""
