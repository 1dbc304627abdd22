"""Trains a small convolutional network on rows that tilepipe streams, then plays it against hasty.

    python board_net.py --games 10000 --out board.onnx

Needs PyTorch and onnx. TILEPIPE is the command to run, if that is not `tilepipe`.
"""
import argparse, json, os, shlex, struct, subprocess, sys, time

import onnx, torch
from torch import nn
from torch.nn import functional as F

TILEPIPE = shlex.split(os.environ.get("TILEPIPE", "tilepipe"))
DTYPES = {"F32": torch.float32, "I32": torch.int32, "U8": torch.uint8}


def batches(selfplay, encode):
    """Yields (tensors, metadata) for each frame of `selfplay | encode`. Nothing touches the disk."""
    games = subprocess.Popen([*TILEPIPE, "selfplay", *selfplay], stdout=subprocess.PIPE)
    command = [*TILEPIPE, "encode", "--encoder", "planes", *encode]
    rows = subprocess.Popen(command, stdin=games.stdout, stdout=subprocess.PIPE)
    games.stdout.close()

    def read(size):
        data = bytearray(size)
        if rows.stdout.readinto(data) < size:
            raise EOFError("tilepipe encode stopped early")
        return data

    while size := struct.unpack("<Q", read(8))[0]:
        frame = read(size)  # A whole .safetensors file.
        start = 8 + struct.unpack_from("<Q", frame)[0]
        header = json.loads(frame[8:start])
        metadata, data = header.pop("__metadata__"), memoryview(frame)[start:]
        yield {
            name: torch.frombuffer(data[slice(*t["data_offsets"])], dtype=DTYPES[t["dtype"]])
            .view(t["shape"]) for name, t in header.items()
        }, metadata
    if games.wait() or rows.wait():
        raise RuntimeError("tilepipe failed")


class BoardNet(nn.Module):
    """Corrects the baseline in the first three features, so it starts as good as the win table."""

    def __init__(self, planes, features, channels=16):
        super().__init__()
        self.board = nn.Sequential(
            nn.Conv2d(planes, channels, 1), nn.ReLU(),
            nn.Conv2d(channels, channels, 3, padding=1), nn.ReLU())
        self.squares = nn.Conv2d(channels, 2, 1)
        self.head = nn.Sequential(nn.Linear(channels + features, 64), nn.ReLU(), nn.Linear(64, 2))
        nn.init.zeros_(self.head[-1].weight)

    def outputs(self, features, planes):
        board = self.board(planes.float() / 255)
        out = self.head(torch.cat([board.mean((2, 3)), features], 1))
        logit, slope, lead = features[:, 0] * 4, features[:, 1] / 10, features[:, 2] * 200
        points = 10 * out[:, 0]
        return logit + slope * points + out[:, 1] / 4, lead + points, self.squares(board)

    def forward(self, features, planes):
        logit, spread, _ = self.outputs(features, planes)
        win = logit.sigmoid()
        return torch.stack([win, torch.zeros_like(win), 1 - win, spread], 1)


class Block(nn.Sequential):
    def forward(self, board):
        return F.relu(board + super().forward(board))


def rates(channels, blocks, batch, seconds):
    """For `deno task gpu`: rows a second with the tower of `train position --network board`."""
    device = "cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else "cpu"
    conv = lambda inputs=channels: nn.Conv2d(inputs, channels, 3, padding=1)
    net = BoardNet(96, 256, channels)
    net.board = nn.Sequential(
        conv(96), nn.ReLU(), *[Block(conv(), nn.ReLU(), conv()) for _ in range(blocks)])
    optimizer = torch.optim.AdamW(net.to(device).parameters(), 1e-5)
    rows = torch.rand(batch, 256), torch.randint(256, (batch, 96, 15, 15), dtype=torch.uint8)

    def train():
        loss = sum(out.square().mean() for out in net.outputs(*(t.to(device) for t in rows)))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return loss

    def rate(step, steps_a_wait):
        count, began = 0, None
        while not count or time.monotonic() - began < seconds:
            [step() for _ in range(steps_a_wait)][-1].cpu()
            count, began = (count + steps_a_wait, began) if began else (0, time.monotonic())
        return round(batch * count / (time.monotonic() - began))

    infer = torch.no_grad()(lambda: net(*(t.to(device) for t in rows)))
    return {"device": device, "training": rate(train, 8), "inference": rate(infer, 1)}


parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("--games", type=int, default=10000, help="to learn from")
parser.add_argument("--match-games", type=int, default=2000)
parser.add_argument("--lexicon", default="free")
parser.add_argument("--out", default="board.onnx")
parser.add_argument("--rates", type=int, nargs=4, metavar=("CHANNELS", "BLOCKS", "BATCH", "SECONDS"))
args = parser.parse_args()
if args.rates:
    sys.exit(print(json.dumps(rates(*args.rates))))
lexicon = ["--lexicon", args.lexicon]
torch.manual_seed(1)

# Train, in one pass. The squares of the next plays are a second task, which teaches it the board.
net, losses = None, []
players = ["--player", "hasty:temperature=1.5,top-k=4"] * 2
for rows, metadata in batches(
    [*lexicon, *players, "--games", str(args.games), "--seed", "1"], ["--shuffle", "--seed", "1"]
):
    if net is None:
        net = BoardNet(rows["planes"].shape[1], rows["features"].shape[1])
        optimizer = torch.optim.AdamW(net.parameters(), 2e-3)
        steps = 22 * args.games // len(rows["td"])  # A game gives about 22 rows.
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.02, steps)
    logit, spread, squares = net.outputs(rows["features"], rows["planes"])
    chance, _, final = rows["td"].unbind(1)
    loss = 10 * F.binary_cross_entropy_with_logits(logit, chance) + F.mse_loss(spread, final) / 3000
    square_loss = F.binary_cross_entropy_with_logits(squares, rows["nextSquares"].float())
    optimizer.zero_grad()
    (loss + square_loss).backward()
    optimizer.step()
    schedule.step()
    losses.append(square_loss.item())

# Export. The rows' own metadata names the encoder and the lexicon.
names = ["features", "planes"]
torch.onnx.export(
    net.eval(), tuple(rows[name] for name in names), args.out, dynamo=False, input_names=names,
    output_names=["rating"], dynamic_axes={name: {0: "rows"} for name in [*names, "rating"]})
model = onnx.load(args.out)
onnx.helper.set_model_props(model, metadata)
onnx.save(model, args.out)

# Check that tilepipe gets from the file what PyTorch gets from the network, on a new game.
gap = max(
    (net(rows["features"], rows["planes"]) - rows["rating"]).abs().max().item()
    for rows, _ in batches([*lexicon, "--seed", "2"], ["--model", args.out, "--top", "5"]))

match = json.loads(subprocess.check_output([
    *TILEPIPE, "selfplay", *lexicon, "--player", f"neural:model={args.out}", "--player", "hasty",
    "--pairs", "--games", str(args.match_games), "--seed", "3", "--summary"]))
print(json.dumps({
    "steps": len(losses), "squareLoss": [round(losses[0], 3), round(losses[-1], 3)], "gap": gap,
    **{name: match[name] for name in ["games", "winRate", "winRateError"]}}))
