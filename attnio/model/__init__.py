"""The network. It takes tensors, and needs no database."""

import warnings

# PyG gives this on import, and nobody but its authors can act on it.
warnings.filterwarnings("ignore", "`torch.jit.script` is deprecated", FutureWarning)
