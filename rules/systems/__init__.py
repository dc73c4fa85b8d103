from rules.games import load_system as load_system
from rules.games import open_rulebook as open_rulebook
from rules.games import system_names as system_names
