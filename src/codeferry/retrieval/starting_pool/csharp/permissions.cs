static string Permissions(int level)
{
    string rights = "";
    switch (level)
    {
        case 2:
            rights += "w";
            goto case 1;
        case 1:
            rights += "r";
            break;
        default:
            rights = "-";
            break;
    }
    return rights;
}
