"""Code mode: cells of JavaScript, whose calls are steps of one call of the pipeline."""
