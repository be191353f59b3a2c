"""What each way of reading costs. The cheapest reading whose shapes fit is the one that is meant.

The usual meaning costs 0, a meaning that the writer has given a sign of is negative, and one that
needs the shapes to speak for it is about 1. Only the differences within one choice matter. Options
of equal cost are all judged, and if their verdicts differ the writer is asked.
"""

# A whole reading. These exceed the cost of any one letter, so shapes decide before habits do.
SIDES_DIFFER_IN_SHAPE = 4  # at an = between a row and a column
INDEX_MISFITS = 3  # it runs over things of different lengths, as in Σ wᵢ xᵢ with d weights
INDEX_IS_FREE = 0.125  # enough to break a tie, but a line may well be meant for every i

# Any letter.
AS_BEFORE = -1  # the meaning that it has in the lines before, or in the exercise
NUMBER = 0.5  # dearer than a letter used as a column, and cheaper than one that only could be
UNLIKELY_NUMBER = 1.5  # x, y and v are seldom single numbers
UNMARKED_COLUMN = 1  # a column or matrix, where no bold type, transpose or norm shows that

# Sizes. In books n counts the samples and p the features, but the course's n is d + 1.
P_AS_WEIGHTS = 0.25  # p may include the intercept
P_AS_SAMPLES = 0.4  # as the M or K of a few books does
N_AS_THE_OTHER_COUNT = 1  # the samples where d + 1 is expected, or the reverse
N_AS_FEATURES = 1.5  # as in older CS229 notes

# The slope.
M_AS_SLOPE = -1  # in y = m x + c, once n counts the samples or a derivative varies m
B_AS_SLOPE = -1  # in a + b x
STANDS_BEFORE_X = -0.25  # decides which of two letters is the slope

# Weights.
HAT_W_AS_COLUMN = 0.75  # dearer than NUMBER, which is offered only where ŵ looks like one
EXPECTED_LENGTH = -0.25  # d weights beside an intercept, and d + 1 beside X; the other is +0.25
W_AS_DIAGONAL = 0.4  # after either column of weights, which W more often is
ENTRY_OF_W = -0.5  # w_k is one of the course's weights, before it is a column of data
ENTRY_OF_COLUMN = -1  # β_j is an entry of β
ENTRY_WITH_SAMPLE_INDEX = 0.5  # but β_i, with a sample's index, is data first
DATA_WITH_FEATURE_INDEX = 1  # and z_j beside vectors is data last
ESTIMATE = -1  # under E or Var, a β̂ that no line defines is the least-squares value

# The features.
PHI_AS_X = -1  # Φ is the design matrix in every book that has it
X_WITHOUT_ONES = 2  # only where the lines before have xᵢ and d weights, and nothing else fits
X_AS_ONE_SAMPLE = 1.5  # plain x is the column of all samples first
WITH_A_ONE = 0.5  # and one sample's x has d entries before it has d + 1
DATUM_BESIDE_VECTORS = 2  # the x of Σxy is hardly meant in a line with transposes
ROW_OF_FEATURES = 1  # xᵢ with d entries, where a number does not fit
ROW_OF_X = 1.25  # xᵢ with d + 1 entries
ROW_OF_FEATURES_BESIDE_X = 1.5  # beside X, with no intercept in sight, the row of X comes first
ONE_FEATURE = 0.5  # x_j
ONE_FEATURE_AT_I = 2  # i counts samples nearly everywhere

# Layout and reach.
OTHER_SHAPE = 1  # a gradient as a row, (1, 4) as a column, or an I of another size than is written
TERM_GOES_ON = 0.1  # sum_k(…) y_k: less than INDEX_IS_FREE, so only to bind the index
SAMPLE_VARIANCE_BESIDE_E = 1  # whoever writes E[…] for a mean divides a variance by m
