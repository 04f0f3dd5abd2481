"""The most that tasks can hold at once, when some start only after others have ended."""

from webhook.pacing import count_work


def heaviest_overlap(sizes: list[int], after: list[int]) -> int:
    """`after` has a bit for each task that has ended before this one starts, however indirectly.

    By Dilworth's theorem that is the least room with which each task can take over that of earlier ones.
    """
    spare, total = list(sizes), 0
    sized = sum(1 << task for task, size in enumerate(sizes) if size)
    # For each task, how much of its room each later one has taken over.
    handed_on: list[dict[int, int]] = [{} for _ in sizes]
    for task, need in enumerate(sizes):
        while need and (chain := _chain_to_spare_room(task, after, sized, spare, handed_on)):
            given_up = [(giver, chain[n][1]) for n, (giver, _) in enumerate(chain[1:])]
            amount = min(need, spare[chain[0][0]], *(handed_on[giver][taker] for giver, taker in given_up))
            need, spare[chain[0][0]] = need - amount, spare[chain[0][0]] - amount
            for giver, taker in chain:
                handed_on[giver][taker] = handed_on[giver].get(taker, 0) + amount
            for giver, taker in given_up:
                handed_on[giver][taker] -= amount
        total += need
    return total


def _chain_to_spare_room(
    task: int, after: list[int], unseen: int, spare: list[int], handed_on: list[dict[int, int]]
) -> list[tuple[int, int]]:
    """Pairs of a giver and a taker. The first giver has room to spare, and the last taker is `task`.

    Each other taker gives up as much of what it had from the next giver.
    """
    chains: dict[int, list[tuple[int, int]]] = {task: []}
    takers = [task]
    for taker in takers:
        givers = after[taker] & unseen
        unseen &= ~givers
        while givers:
            giver = givers.bit_length() - 1
            givers ^= 1 << giver
            chain = [(giver, taker), *chains[taker]]
            count_work(len(chain) + len(handed_on[giver]))
            if spare[giver]:
                return chain
            for other, amount in handed_on[giver].items():
                if amount and other not in chains:
                    chains[other] = chain
                    takers.append(other)
    return []
