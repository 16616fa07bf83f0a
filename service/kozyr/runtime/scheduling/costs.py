"""What each kind of work is charged, in seconds of the node's thread.

They are round estimates, since work is charged before it is done. Only their proportions matter.
"""

MS = 0.001

SESSION_COMMAND = 0.25 * MS
RENEWAL = 0.25 * MS
REFUSAL = 0.05 * MS
UNARY_MOVE = 0.75 * MS
CALL = 2.5 * MS  # most make a query or two through SQLAlchemy
LIST = 8 * MS  # the largest page
OPENING_A_STREAM = 0.5 * MS

PARSED_BYTE = 0.00001 * MS
PARSED_JSON_VALUE = 0.01 * MS

STREAM_MESSAGE = 0.1 * MS
STREAM_REPLY = 0.01 * MS
BYTE_AS_JSON = 0.002 * MS

LOG_QUERY = 0.25 * MS
REPLAYED_VERSION = 0.03 * MS
COPIED_ROW = 0.005 * MS
EXPORTED_LINE = 0.02 * MS

BOT_MOVE = 1 * MS
REVIEWED_MOVE = 1 * MS
DEADLINE_CHECK = 2.5 * MS
