"""A model's folder: `model.json` and `model.safetensors`. No pickles."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from attnio.model.config import Config
from attnio.model.network import Network
from attnio.model.paper import PaperNetwork
from attnio.model.prior import Prior
from graph_store.errors import InvalidInputError

FORMAT = 1


def build(config: Config) -> Network | PaperNetwork:
    return PaperNetwork(config) if config.paper else Network(config)


@dataclass(frozen=True)
class Model:
    network: Network | PaperNetwork
    prior: Prior
    trained_on: str

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        tensors = {name: value.cpu() for name, value in self.network.state_dict().items()}
        tensors["prior.keys"] = torch.from_numpy(self.prior.keys)
        tensors["prior.counts"] = torch.from_numpy(self.prior.counts)
        save_file(tensors, folder / "model.safetensors")
        about = {"format": FORMAT, "trained_on": self.trained_on, **asdict(self.network.config)}
        (folder / "model.json").write_text(json.dumps(about, indent=2) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Model":
        try:
            about = json.loads((folder / "model.json").read_text(encoding="utf-8"))
            if about.pop("format") > FORMAT:
                raise InvalidInputError(f"The model in {folder} needs a newer AttnIO. Upgrade.")
            trained_on = about.pop("trained_on")
            network = build(Config(**about))
            tensors = load_file(folder / "model.safetensors")
            prior = Prior(tensors.pop("prior.keys").numpy(), tensors.pop("prior.counts").numpy())
            network.load_state_dict(tensors)
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
            raise InvalidInputError(
                f"The model in {folder} is damaged. Choose another with `attnio models use`."
            ) from error
        return cls(network.eval(), prior, trained_on)
