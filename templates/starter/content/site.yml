title: My notes
# author: Your name
# url: https://your-name.github.io/your-repository/
algorithms: [algorithms]
