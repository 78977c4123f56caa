"""The next-element network: a small causal transformer over the elements drawn so far, with a mixture head.

It predicts what fills a *slot*: the place below, right of or inside a drawn element (the slot's anchor), or simply
whatever is drawn next. For a slot it gives the chance of each label, or of nothing. For a slot and a label it gives a
mixture over boxes, in which each coordinate is an offset from a line that is already on the canvas, so that exact
alignment is easy to say. Boxes are (left, top, width, height) in model units. B: layouts, N: elements, S: slots.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from layoutstudio.engine.suggestion.prediction import ALIGNED_AT, INSIDE, NEXT

WIDTH, HEADS, DEPTH, HIDDEN = 64, 4, 3, 128
COMPONENTS, BASES = 3, 8
PAIR_FEATURES, OWN_FEATURES = 18, 21
FARTHEST_BELOW = 150
OLDEST_ANCHOR = 12  # in elements drawn since; a container of the last element may be older
HYPOTHESES = 12


class EncodedElements(NamedTuple):
    """A batch of drawn elements, with the transformer's state after each."""

    labels: Tensor  # [B, N]
    boxes: Tensor  # [B, N, 4]
    canvas: Tensor  # [B, 2]
    states: Tensor  # [B, N, WIDTH]
    pairs: Tensor  # [B, N, N, PAIR_FEATURES]


class Slots(NamedTuple):
    """Each is [S]: the layout in the batch, the element last drawn, the anchor, and the relation to the anchor."""

    row: Tensor
    last: Tensor
    anchor: Tensor
    relation: Tensor


class Mixture(NamedTuple):
    """Over (aligned x, aligned y, log width, log height). Given a component, each is a mixture of Student's t."""

    log_weights: Tensor  # [S, COMPONENTS]
    log_gates: Tensor  # [S, COMPONENTS, 4, BASES]
    means: Tensor
    scales: Tensor

    def log_density(self, boxes: Tensor) -> Tensor:
        points = boxes[:, :2, None] + boxes[:, 2:, None] * boxes.new_tensor(ALIGNED_AT)
        values = torch.cat([points, boxes[:, 2:, None].log().expand(-1, -1, BASES)], 1)
        z = (values[:, None] - self.means) / self.scales
        each = self.log_gates - 1.5 * torch.log(2 + z * z) - self.scales.log()  # two degrees of freedom
        return (self.log_weights + each.logsumexp(-1).sum(-1)).logsumexp(-1)


def squash(x: Tensor) -> Tensor:
    return torch.sign(x) * torch.log1p(x.abs() / 4) / 2


def relations(boxes: Tensor) -> tuple[Tensor, Tensor]:
    """[B, anchor, other, 3]: whether `other` is below, right of or inside `anchor`, and how far from it."""
    start, end = boxes[..., :2], boxes[..., :2] + boxes[..., 2:]
    shared = torch.minimum(end[:, :, None], end[:, None]) - torch.maximum(start[:, :, None], start[:, None])
    gap = start[:, None] - end[:, :, None]
    onward = (start[:, None] > start[:, :, None]) & (gap > -3)
    area = boxes[..., 2] * boxes[..., 3]
    below = onward[..., 1] & (shared[..., 0] > 1) & (gap[..., 1] < FARTHEST_BELOW)
    right = onward[..., 0] & (shared[..., 1] > 1)
    covered = shared[..., 0].clamp(min=0) * shared[..., 1].clamp(min=0)
    inside = (covered > 0.9 * area[:, None]) & (area[:, :, None] > 1.02 * area[:, None])
    distance = torch.stack([gap[..., 1], gap[..., 0], torch.zeros_like(covered)], -1)
    return torch.stack([below, right, inside], -1), distance


def own_features(boxes: Tensor, canvas: Tensor) -> Tensor:
    start, size, canvas = boxes[..., :2], boxes[..., 2:], canvas[:, None].expand(-1, boxes.shape[1], -1)
    before = torch.cat([torch.zeros_like(boxes[:, :1]), boxes[:, :-1]], 1)
    room = canvas - start - size
    lengths = [start, room, start - before[..., :2], start - before[..., :2] - before[..., 2:], (room - start)[..., :1]]
    shares = [3 * start / canvas - 1.5, 3 * (start + size) / canvas - 1.5, 3 * size / canvas - 1]
    sizes = [size.log() - 4, canvas.log() - 6.5, squash(size - before[..., 2:])]
    return torch.cat([squash(torch.cat(lengths, -1)), torch.cat(shares, -1).clamp(-3, 3), *sizes], -1)


def pair_features(labels: Tensor, boxes: Tensor) -> Tensor:
    """[B, later, earlier, PAIR_FEATURES]"""
    related = relations(boxes)[0].transpose(1, 2).float()
    change = boxes[:, :, None] - boxes[:, None]
    changes = torch.cat([change, change[..., :2] + change[..., 2:]], -1)
    order = torch.arange(boxes.shape[1], dtype=boxes.dtype)
    age = (order[:, None] - order).abs().expand(boxes.shape[0], -1, -1)
    same = (labels[:, :, None] == labels[:, None]).float()
    facts = torch.stack([same, torch.log1p(age) - 1.5, (age == 1).float()], -1)
    return torch.cat([squash(changes), 2 / (1 + changes.abs() / 2), related, facts], -1)


class RelativeAttentionBlock(nn.Module):
    """A pre-norm transformer block whose attention is biased by how each pair of boxes lies."""

    def __init__(self) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(2))
        self.qkv, self.mix = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.feed_forward = nn.Sequential(nn.Linear(WIDTH, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, WIDTH))

    def forward(self, x: Tensor, bias: Tensor) -> Tensor:
        q, k, v = self.qkv(self.norms[0](x)).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        attention = (q @ k.transpose(-1, -2) * (WIDTH / HEADS) ** -0.5 + bias).softmax(-1)
        x = x + self.mix((attention @ v).transpose(1, 2).flatten(2))
        return x + self.feed_forward(self.norms[1](x))


class NextElementNet(nn.Module):
    """Label number `label_count` stands for an unknown label in the input, and for an empty slot in the output."""

    def __init__(self, label_count: int, dropout: float = 0) -> None:
        super().__init__()
        self.label_count, self.dropout = label_count, nn.Dropout(dropout)
        self.label_in, self.box_in = nn.Embedding(label_count + 1, WIDTH), nn.Linear(OWN_FEATURES, WIDTH)
        self.bias, self.norm = nn.Linear(PAIR_FEATURES, DEPTH * HEADS), nn.LayerNorm(WIDTH)
        self.relation_in, self.wanted_in = nn.Embedding(4, HIDDEN), nn.Embedding(label_count + 1, HIDDEN)
        self.blocks = nn.ModuleList(RelativeAttentionBlock() for _ in range(DEPTH))
        self.blocks_slot = nn.Linear(2 * WIDTH + PAIR_FEATURES, HIDDEN)  # named so that Muon trains them
        self.blocks_label = nn.Sequential(nn.ReLU(), nn.Linear(HIDDEN, WIDTH), nn.ReLU())
        self.twin_in = nn.Linear(PAIR_FEATURES + 3, HIDDEN)
        self.blocks_box = nn.Sequential(nn.ReLU(), nn.Linear(HIDDEN, HIDDEN), nn.ReLU())
        self.label_out = nn.Linear(WIDTH, label_count + 1)
        self.box_out = nn.Linear(HIDDEN, COMPONENTS * (1 + 3 * 4 * BASES))
        for embedding in (self.label_in, self.relation_in, self.wanted_in):
            nn.init.normal_(embedding.weight, std=0.5)
        nn.init.normal_(self.box_out.weight, std=0.01)
        nn.init.normal_(self.box_out.bias, std=0.2)

    def encode(self, labels: Tensor, boxes: Tensor, canvas: Tensor) -> EncodedElements:
        pairs, order = pair_features(labels, boxes), torch.arange(labels.shape[1])
        bias = self.bias(pairs).permute(0, 3, 1, 2) - 1e4 * (order > order[:, None])
        x = self.dropout(self.label_in(labels) + self.box_in(own_features(boxes, canvas)))
        for depth, block in enumerate(self.blocks):
            x = block(x, bias[:, depth * HEADS : (depth + 1) * HEADS])
        return EncodedElements(labels, boxes, canvas, self.dropout(self.norm(x)), pairs)

    def slot_states(self, context: EncodedElements, slots: Slots) -> Tensor:
        row, last, anchor, relation = slots
        parts = [context.states[row, last], context.states[row, anchor], context.pairs[row, last, anchor]]
        return self.blocks_slot(torch.cat(parts, -1)) + self.relation_in(relation)

    def label_logits(self, states: Tensor) -> Tensor:
        return self.label_out(self.blocks_label(states))

    def mixture(self, context: EncodedElements, slots: Slots, states: Tensor, wanted: Tensor) -> Mixture:
        """Where an element of the `wanted` label lies in each slot. Its twin is the latest drawn one of that label."""
        row, last, anchor, _ = slots
        order = torch.arange(context.labels.shape[1])
        latest = torch.where((context.labels[row] == wanted[:, None]) & (order <= last[:, None]), order, -1).amax(1)
        twin = torch.where(latest >= 0, latest, anchor)
        twin_box, found = context.boxes[row, twin], (latest >= 0).float()[:, None]
        about_twin = torch.cat([context.pairs[row, anchor, twin], twin_box[:, 2:].log() - 4, found], -1) * found
        out = self.box_out(self.blocks_box(states + self.wanted_in(wanted) + self.twin_in(about_twin)))
        gates, offsets, spreads = out[:, COMPONENTS:].unflatten(-1, (3, COMPONENTS, 4, BASES)).unbind(1)
        growth = (2 * offsets[:, :, :2]).clamp(-6, 6).exp()
        offsets = torch.cat([4 * (growth - 1 / growth), offsets[:, :, 2:]], 2)
        typical, least = out.new_tensor([[[10], [10], [0.2], [0.2]], [[1], [1], [0.03], [0.03]]])
        return Mixture(
            out[:, :COMPONENTS].log_softmax(-1),
            gates.log_softmax(-1),
            _bases(context.boxes[row, anchor], twin_box, context.canvas[row])[:, None] + offsets,
            least + typical * spreads.clamp(-6, 5).exp(),
        )

    def forward(self, labels: Tensor, boxes: Tensor, canvas: Tensor) -> tuple[Tensor, ...]:
        """For one layout: the likeliest pairs of a slot and a label after its last element, with their mixtures."""
        context = self.encode(labels[None], boxes[None], canvas[None])
        order, related = torch.arange(labels.shape[0]), relations(boxes[None])[0][0].float()
        age = order.flip(0)
        near = (age < OLDEST_ANCHOR) | (related[:, -1, INSIDE] > 0)
        is_open = torch.cat([(related.amax(1) == 0) & near[:, None], (age == 0)[:, None]], 1).flatten()
        anchor, relation = order[:, None].expand(-1, 4).flatten(), torch.arange(4).repeat(labels.shape[0])
        slots = Slots(torch.zeros_like(anchor), torch.zeros_like(anchor) + age[0], anchor, relation)
        states = self.slot_states(context, slots)
        chances = self.label_logits(states).softmax(-1)[:, :-1] * is_open[:, None]
        chance, place = chances.flatten().topk(HYPOTHESES)
        slot, wanted = place // self.label_count, place % self.label_count
        slots = Slots(*(part[slot] for part in slots))
        log_weights, log_gates, means, scales = self.mixture(context, slots, states[slot], wanted)
        return chance, wanted, slots.anchor, slots.relation, log_weights.exp(), log_gates.exp(), means, scales


def _bases(anchor: Tensor, twin: Tensor, canvas: Tensor) -> Tensor:
    """[S, 4, BASES]: the lines and the log sizes that a box is measured from, in the order of `ALIGNED_AT`."""
    (x, y, w, h), (twin_x, twin_y, twin_w, twin_h), (across, down) = anchor.unbind(1), twin.unbind(1), canvas.unbind(1)
    zero = torch.zeros_like(x)
    lines = [x, x + w, x + w / 2, x + w, twin_x, across / 2, zero, across]
    lines += [y, y + h, y + h, y + h / 2, twin_y, twin_y + twin_h, zero, down]
    sizes = [w, twin_w, across - 2 * x, across, zero + 20, zero + 50, zero + 120, zero + 280]
    sizes += [h, twin_h, down - y - h, zero + 14, zero + 24, zero + 44, zero + 100, zero + 240]
    return torch.cat([torch.stack(lines, 1), torch.stack(sizes, 1).clamp(min=4).log()], 1).unflatten(1, (4, BASES))


def slot_loss(net: NextElementNet, labels: Tensor, boxes: Tensor, canvas: Tensor, lengths: Tensor) -> Tensor:
    """[2] the label's and the box's negative log likelihood, over each step's next slot and two other open ones."""
    context, count = net.encode(labels, boxes, canvas), labels.shape[1]
    order = torch.arange(count)
    real = order < lengths[:, None]
    related, distance = relations(boxes)
    related = related & real[:, None, :, None]
    filled_at = torch.where(related, order[:, None], count).amin(2)  # [B, anchor, 3]
    nearest = torch.where(related, (distance / 4).round() * count + order[:, None], torch.inf).argmin(2)
    age = order[:, None] - order
    near = (age >= 0) & ((age < OLDEST_ANCHOR) | related[..., INSIDE].transpose(1, 2))  # [B, last, anchor]
    is_open = near[..., None] & (filled_at[:, None] > order[:, None, None]) & real[:, :, None, None]
    # Recent slots are asked about most. Only age may decide that, or the chances would be biased.
    weight = (is_open / (1 + age.clamp(min=0)[..., None])).flatten(2)
    drawn, place = (weight / torch.empty_like(weight).exponential_()).topk(2)
    row, last, which = torch.nonzero(drawn > 0, as_tuple=True)
    anchor, relation = place[row, last, which] // 3, place[row, last, which] % 3
    target = torch.where(filled_at[row, anchor, relation] < count, nearest[row, anchor, relation], count)

    next_row, next_last = torch.nonzero(real & (order < count - 1), as_tuple=True)
    slots = Slots(
        torch.cat([row, next_row]),
        torch.cat([last, next_last]),
        torch.cat([anchor, next_last]),
        torch.cat([relation, torch.full_like(next_row, NEXT)]),
    )
    target = torch.cat([target, next_last + 1])
    exists, target = target < lengths[slots.row], target.clamp(max=count - 1)
    wanted = torch.where(exists, labels[slots.row, target], net.label_count)
    states = net.slot_states(context, slots)
    label_loss = F.cross_entropy(net.label_logits(states), wanted)
    slots = Slots(*(part[exists] for part in slots))
    mixture = net.mixture(context, slots, states[exists], wanted[exists])
    return torch.stack([label_loss, -mixture.log_density(boxes[slots.row, target[exists]]).mean()])
