"""The former name of `failures`."""

from coloma.compiler.failures import *  # noqa: F403
