"""Statistical reports on matches that are over: are the deals fair, and do players collude?"""
