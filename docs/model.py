"""A learned heuristic: a network with one hidden layer, in NumPy. See external.md.

python3 model.py fit DATA.npz MODEL.npz    fits it to what `solve dataset` wrote
python3 model.py serve MODEL.npz           answers `solve --external`
"""

import os
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are too small to share
import numpy as np

HIDDEN, EPOCHS, BATCH = 128, 30, 128


def features(boards):
    """Gives a 1 for each pair of a cell and its tile."""
    return np.eye(boards.shape[1], dtype=np.float32)[boards].reshape(len(boards), -1)


def forward(weights, x):
    inner, bias, outer, direct = weights
    hidden = np.maximum(x @ inner + bias, 0)
    return hidden, hidden @ outer + x @ direct


def fit(data_file, model_file):
    data, rng = np.load(data_file), np.random.default_rng(1)
    x, y = features(data["board"]), data["length"].astype(np.float32)
    inputs = x.shape[1]
    weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in ((inputs, HIDDEN), HIDDEN, HIDDEN, inputs)]
    squares = [np.ones_like(w) for w in weights]
    test, train = np.split(rng.permutation(len(y)), [len(y) // 10])
    for epoch in range(EPOCHS):
        rate = 0.01 * (1 - epoch / EPOCHS)
        for rows in np.array_split(rng.permutation(train), len(train) // BATCH + 1):
            hidden, guess = forward(weights, x[rows])
            error = (guess - y[rows]) / len(rows)
            back = np.outer(error, weights[2]) * (hidden > 0)
            slopes = x[rows].T @ back, back.sum(0), hidden.T @ error, x[rows].T @ error
            for w, square, slope in zip(weights, squares, slopes):  # RMSProp
                square += 0.05 * (slope * slope + 1e-12 - square)
                w -= rate * slope / np.sqrt(square)
    print(f"mean error on boards held back: {np.abs(forward(weights, x[test])[1] - y[test]).mean():.2f} moves")
    np.savez(model_file, *weights, goal=data["goal"])


def serve(model_file):
    model = np.load(model_file)
    weights, goal = [model[f"arr_{i}"] for i in range(4)], model["goal"].ravel()
    if os.environ["TAQUIN_GOAL"].split() != [str(tile) for tile in goal]:
        sys.exit(f"the model was fitted for the goal {goal}")
    request = []
    for line in sys.stdin:
        if line.strip():
            request.append(line)
            continue
        boards = np.fromstring("".join(request), dtype=int, sep=" ").reshape(len(request), -1)
        values = np.where((boards == goal).all(1), 0, forward(weights, features(boards))[1])
        print("\n".join(f"{value:.3f}" for value in values.tolist()), flush=True)
        request = []


if __name__ == "__main__":
    {"fit": fit, "serve": serve}[sys.argv[1]](*sys.argv[2:])
