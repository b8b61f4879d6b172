title: A gallery of algorithms
description: Six algorithms, each a short Python function that yields its steps.
algorithms: [algorithms]
