"""What a builder asks: which object is this, where is it going, and where does a part fit?

Every answer is `Work`, and looks only near one place, so a huge pattern takes no longer.
"""
