from haski.workspace.actions import Action

__all__ = ["Action"]
