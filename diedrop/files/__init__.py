"""Users' files: YAML in with located errors, atomic writes out."""

from diedrop.files.atomic import atomic_write, check_writable, replacing
from diedrop.files.faults import Fault, FileError, shown, suggestion
from diedrop.files.finding import files_in, find, on_disk
from diedrop.files.folders import SHIPPED, cache_folder, data_folder, is_shipped
from diedrop.files.model import Document, Model, invalid
from diedrop.files.reading import fault_at, keys_of, read, read_text, text_of
from diedrop.files.saving import save, text_for
from diedrop.files.scalars import Colour, Flag, Length, Number, Reference, Text, Whole, folded, one_of
