from .builtin import anscombe as anscombe
from .builtin import blackboard as blackboard
from .builtin import noisy_line as noisy_line
from .builtin import penguins as penguins
from .dataset import DataSet as DataSet
from .files.reader import load as load
from .files.reader import read_table as read_table
from .files.table import Table as Table
