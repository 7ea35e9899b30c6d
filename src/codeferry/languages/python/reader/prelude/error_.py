"""The attributes of errors."""


def get_args(error):
    return (str(error),)
